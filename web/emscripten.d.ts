// What is in scope for emscripten-library.js once Emscripten has linked it in.
declare const LibraryManager: { library: object };
declare const Module: { page: import('./bridge.js').Services };
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare function mergeInto(library: object, functions: object): void;
declare function UTF8ToString(address: number): string;
declare function lengthBytesUTF8(text: string): number;
declare function stringToUTF8(text: string, address: number, bytes: number): void;
declare function _malloc(bytes: number): number;
declare function pageText(text: string): number;

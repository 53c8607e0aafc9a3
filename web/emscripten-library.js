// What app/hosts/browser.cpp calls, handed on to the page's services in bridge.js. Emscripten links this in.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString, lengthBytesUTF8, stringToUTF8, _malloc, pageText */

mergeInto(LibraryManager.library, {
  /** @param {string} text */
  $pageText: function (text) {
    const bytes = lengthBytesUTF8(text) + 1;
    const address = _malloc(bytes);
    stringToUTF8(text, address, bytes);
    return address;
  },
  $pageText__deps: ['malloc'],

  /** @param {number} extensions @param {number} folder */
  page_pick_files: function (extensions, folder) {
    Module['page'].pickFiles(UTF8ToString(extensions), folder !== 0);
  },

  /** @param {number} name @param {number} contents @param {number} bytes */
  page_download: function (name, contents, bytes) {
    Module['page'].download(UTF8ToString(name), HEAPU8.slice(contents, contents + bytes));
  },

  /** @param {number} text */
  page_copy: function (text) {
    Module['page'].copy(UTF8ToString(text));
  },

  page_request_paste: function () {
    Module['page'].requestPaste();
  },

  /** @param {number} key @param {number} text */
  page_remember: function (key, text) {
    return Module['page'].remember(UTF8ToString(key), UTF8ToString(text));
  },

  /** @param {number} key */
  page_recall: function (key) {
    const text = Module['page'].recall(UTF8ToString(key));
    return text === null ? 0 : pageText(text);
  },
  page_recall__deps: ['$pageText'],

  page_address: function () {
    return pageText(Module['page'].address());
  },
  page_address__deps: ['$pageText'],

  // Takes the place of Emscripten's own, from which SDL sizes the canvas.
  emscripten_get_device_pixel_ratio: function () {
    return Module['page'].pixelRatio();
  },

  /** @param {number} most */
  page_limit_pixel_ratio: function (most) {
    Module['page'].limitPixelRatio(most);
  },

  /** @param {number} message */
  page_fail: function (message) {
    Module['page'].fail(UTF8ToString(message));
  },
});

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

  /** @param {number} demo @param {number} query @param {number} name @param {number} contents @param {number} bytes */
  page_hand_over: function (demo, query, name, contents, bytes) {
    const file = HEAPU8.slice(contents, contents + bytes);
    Module['page'].handOver(UTF8ToString(demo), UTF8ToString(query), UTF8ToString(name), file);
  },

  /** @param {number} text */
  page_copy: function (text) {
    Module['page'].copy(UTF8ToString(text));
  },

  page_request_paste: function () {
    Module['page'].requestPaste();
  },

  /** @param {number} card */
  page_show_tour: function (card) {
    Module['page'].showTour(JSON.parse(UTF8ToString(card)));
  },

  /** @param {number} refusedOnly */
  page_stored_keys: function (refusedOnly) {
    return pageText(Module['page'].records.keys(refusedOnly !== 0).join(','));
  },
  page_stored_keys__deps: ['$pageText'],

  /** @param {number} key @param {number} firstLineOnly */
  page_read: function (key, firstLineOnly) {
    const text = Module['page'].records.read(UTF8ToString(key), firstLineOnly !== 0);
    return text === null ? 0 : pageText(text);
  },
  page_read__deps: ['$pageText'],

  /** @param {number} key @param {number} text @param {number} replaced */
  page_write: function (key, text, replaced) {
    Module['page'].records.write(UTF8ToString(key), UTF8ToString(text), UTF8ToString(replaced));
  },

  /** @param {number} key */
  page_erase: function (key) {
    Module['page'].records.erase(UTF8ToString(key));
  },

  page_bookmark: function () {
    const text = Module['page'].bookmark.read();
    return text === null ? 0 : pageText(text);
  },
  page_bookmark__deps: ['$pageText'],

  page_inherits_bookmark: function () {
    return Module['page'].bookmark.inherit();
  },

  /** @param {number} text */
  page_set_bookmark: function (text) {
    Module['page'].bookmark.write(UTF8ToString(text));
  },

  /** @param {number} withInputs */
  page_address: function (withInputs) {
    return pageText(Module['page'].address(withInputs !== 0));
  },
  page_address__deps: ['$pageText'],

  /**
   * @param {number} code @param {number} size @param {number} baseline
   * @param {number} coverage @param {number} width @param {number} height
   */
  page_draw_glyph: function (code, size, baseline, coverage, width, height) {
    const glyph = Module['page'].drawGlyph(code, size, baseline, width, height);
    HEAPU8.set(glyph.coverage, coverage);
    return glyph.advance;
  },

  page_full_pixel_ratio: function () {
    return devicePixelRatio;
  },

  // Takes the place of Emscripten's own, from which SDL sizes the canvas.
  emscripten_get_device_pixel_ratio: function () {
    return Module['page'].pixelRatio();
  },

  /** @param {number} share */
  page_scale_resolution: function (share) {
    Module['page'].scaleResolution(share);
  },

  /** @param {number} message */
  page_fail: function (message) {
    Module['page'].fail(UTF8ToString(message));
  },
});

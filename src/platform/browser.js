// Laid over Emscripten's JavaScript library. Its EGL asks the Browser object only for the canvas.
// The rest of that object is full screen, pointer lock, a main loop and asset loading.
mergeInto(LibraryManager.library, {
  $Browser__deps: [],
  $Browser__postset: '',
  $Browser: {
    moduleContextCreatedCallbacks: [],
    getCanvas: function () {
      return Module['canvas'];
    },
  },
});

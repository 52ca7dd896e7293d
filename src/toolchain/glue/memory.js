// Appended to Emscripten's glue. Views of the heap go stale when it grows; the Memory does not.
Object.defineProperty(Module, 'wasmMemory', { get: () => wasmMemory });

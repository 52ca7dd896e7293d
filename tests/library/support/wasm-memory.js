/**
 * Watches the WebAssembly instances made from now on, and returns a function that gives the size
 * of their memories in bytes. A memory never shrinks, so its size is its peak. Instances that have
 * been collected no longer count.
 */
export function watchWasmMemory(onMemory = () => {}) {
  const memories = [];
  const note = (instance) => {
    for (const value of Object.values(instance.exports)) {
      if (!(value instanceof WebAssembly.Memory)) continue;
      memories.push(new WeakRef(value));
      onMemory(value);
    }
    return instance;
  };
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    note(result.instance ?? result);
    return result;
  };
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (target, args) => note(new target(...args)),
  });
  return () => memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
}

/** The WebAssembly, compressed with gzip. `build.js` puts it in the bundle. */
declare module "#wasm-bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

// Runs web/engine off the main thread. Each request brings the port for its answer.

const SCRIPT = "/urlmeta-engine.js";
const engine = import(SCRIPT).then((module) => module.default().then(() => module)).catch(() => undefined);

self.onmessage = async ({ data: { request, file }, ports: [port] }) => {
  const loaded = await engine;
  if (!loaded) return port.postMessage({ isBroken: true });
  try {
    const bytes = new Uint8Array((await file?.arrayBuffer()) ?? []);
    port.postMessage({ answer: loaded.answer(request, bytes) });
  } catch (error) {
    // The engine's own errors are sentences. After any other, its memory cannot be trusted.
    port.postMessage(typeof error === "string" ? { error } : { error: "That could not be read.", isBroken: true });
  }
};

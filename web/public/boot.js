const { script = "", wasm } = document.getElementById("boot")?.dataset ?? {};
try {
  const { default: start } = await import(script);
  await start({ module_or_path: wasm });
} catch (error) {
  document.getElementById("loading")?.replaceChildren("The app could not be loaded. Check your connection and reload.");
  console.error(error);
}

// Pulumi's SDK loads a compiler, npm's tree reader, tracing and the Automation API into every program and provider
// host. That is over half the time of a short run, so in tests each is loaded when it is first used instead.
// The demo's test and scripts/checkInstall.ts run the SDK as it is.
const Module = require("node:module");

const SDK = /[\\/]@pulumi[\\/]pulumi[\\/]/;
const HEAVY = /^(\.\.\/\.\.\/typescript-shim|\.\/automation|@npmcli\/arborist|js-yaml|@opentelemetry\/(?!api$).+)$/;
const load = Module.prototype.require;

Module.prototype.require = function (name) {
  if (!HEAVY.test(name) || !SDK.test(this.filename)) return load.call(this, name);
  // The SDK's import helper copies every export of a module that lacks `__esModule`.
  return new Proxy({}, { get: (_, key) => key === "__esModule" || load.call(this, name)[key] });
};

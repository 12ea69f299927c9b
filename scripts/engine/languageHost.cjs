#!/usr/bin/env node
// Stands in for pulumi-language-nodejs, which conda-forge's pulumi-core lacks. Like the real one, it only starts the
// runner of the program's own SDK, which deals with TypeScript and ES modules. The checkout's SDK lends its gRPC stubs.
const { spawn } = require("node:child_process");
const { createRequire } = require("node:module");

const fromSdk = createRequire(require.resolve("@pulumi/pulumi"));
const grpc = fromSdk("@grpc/grpc-js");
const { LanguageRuntimeService } = fromSdk("./proto/language_grpc_pb");
const { GetRequiredPluginsResponse, RunResponse } = fromSdk("./proto/language_pb");
const { PluginInfo } = fromSdk("./proto/plugin_pb");

const ENGINE_ADDRESS = process.argv.at(-1);
const ERROR_ALREADY_SHOWN = 32;

function runnerArguments(request) {
  const program = request.getInfo();
  const flags = {
    monitor: request.getMonitorAddress(),
    engine: ENGINE_ADDRESS,
    organization: request.getOrganization(),
    project: request.getProject(),
    "root-directory": program.getRootDirectory(),
    stack: request.getStack(),
    pwd: program.getProgramDirectory(),
    parallel: request.getParallel(),
  };
  return [
    require.resolve("@pulumi/pulumi/cmd/run", { paths: [flags.pwd] }),
    ...Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]),
    ...(request.getDryrun() ? ["--dry-run"] : []),
    program.getEntryPoint(),
  ];
}

function run({ request }, reply) {
  const { typescript = true, tsconfig, nodeargs = "" } = request.getInfo().getOptions()?.toJavaScript() ?? {};
  const env = {
    ...process.env,
    PULUMI_CONFIG: JSON.stringify(Object.fromEntries(request.getConfigMap().toArray())),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
    PULUMI_NODEJS_TYPESCRIPT: String(typescript),
    ...(tsconfig && { PULUMI_NODEJS_TSCONFIG_PATH: tsconfig }),
  };
  // The real host also takes shell quoting in `nodeargs`.
  const args = [...(nodeargs.match(/\S+/g) ?? []), ...runnerArguments(request)];
  spawn(process.execPath, args, { env, stdio: "inherit" }).on("exit", (code, signal) => {
    const response = new RunResponse();
    if (code === ERROR_ALREADY_SHOWN) response.setBail(true);
    else if (code !== 0) response.setError(`the program ended with ${signal ?? `code ${code}`}`);
    reply(null, response);
  });
}

const server = new grpc.Server();
server.addService(LanguageRuntimeService, {
  run,
  getPluginInfo: (_, reply) => reply(null, new PluginInfo()),
  getRequiredPlugins: (_, reply) => reply(null, new GetRequiredPluginsResponse()),
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  process.stdout.write(`${port}\n`);
});

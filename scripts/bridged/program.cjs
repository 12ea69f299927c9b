// A Pulumi program that declares what program.json lists.
// SIDE is "ours", "theirs", or "back", which is theirs with the docs' transformation. EDIT makes each resource's edit.
const pulumi = require("@pulumi/pulumi");
const { resources, plugin } = require("./program.json");

const { SIDE, EDIT } = process.env;
if (SIDE === "back") require("./wayBack.js");

const made = new Map();
const REFERENCE = /\$\{([\w-]+)(?:\.([^}]+))?\}/g;
const referred = [...JSON.stringify(resources).matchAll(REFERENCE)];

function follow(name, path) {
  return (path?.match(/\w+/g) ?? []).reduce((value, key) => value[key], made.get(name));
}

function resolve(value) {
  if (Array.isArray(value)) return value.map(resolve);
  if (typeof value === "string") {
    const references = [...value.matchAll(REFERENCE)].filter(([, name]) => made.has(name));
    const parts = references.map(([, name, path]) => follow(name, path));
    if (references.length === 0 || references[0][0] === value) return parts[0] ?? value;
    return pulumi
      .all(parts)
      .apply((texts) => references.reduce((text, [whole], i) => text.replace(whole, texts[i]), value));
  }
  if (typeof value !== "object" || value === null) return value;
  if ("fn::secret" in value) return pulumi.secret(resolve(value["fn::secret"]));
  if ("fn::number" in value) return pulumi.output(resolve(value["fn::number"])).apply(Number);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolve(item)]));
}

function ours(type, name, args, opts) {
  const [, provider] = /^pulumi:providers:(\w+)$/.exec(type) ?? [];
  if (provider) return new (require(`pulumi-direct/${provider}`).Provider)(name, args, opts);
  const [vendor, module, , Class] = type.split(/[:/]/);
  const exported = require(`pulumi-direct/${vendor}`);
  return new (module === "index" ? exported : exported[module.toLowerCase()])[Class](name, args, opts);
}

function theirs(type, name, args, opts) {
  const [, provider] = /^pulumi:providers:(\w+)$/.exec(type) ?? [];
  if (provider) return new pulumi.ProviderResource(provider, name, args, { ...plugin, ...opts });
  const outputs = referred.filter(([, from, path]) => from === name && path).map(([, , path]) => [/\w+/.exec(path)[0]]);
  return new pulumi.CustomResource(type, name, { ...Object.fromEntries(outputs), ...args }, { ...plugin, ...opts });
}

for (const { type, name, inputs, options, get, edit: given } of resources) {
  const described = typeof inputs.description === "string" && { description: `${inputs.description} ${EDIT}`.trim() };
  const edit = EDIT && !get && (given ?? described);
  const opts = resolve({ ...options, id: get });
  const declare = SIDE === "ours" ? ours : theirs;
  made.set(
    name,
    type === "component"
      ? new pulumi.ComponentResource("acme:index:Group", name, {}, opts)
      : declare(type, name, resolve({ ...inputs, ...edit }), opts),
  );
}

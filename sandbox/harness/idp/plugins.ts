// The sandbox cannot know the marketplace, so any plugin exists, and the list has those that were configured.
import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { flag, required, text, withDefault } from "../core/fields";
import type { Entity, Kind } from "../core/kind";
import { parse, readBody, v1Account, type Env } from "../core/request";

const variable = z.strictObject({
  identifier: text,
  env_name: required,
  type: z.enum(["Secret", "Config"]),
  harness_secret_identifier: z.string(),
});

const proxy = z.strictObject({
  identifier: text,
  pluginId: text,
  host: required,
  proxy: z.boolean(),
  selectors: withDefault(z.array(z.string()), []),
  healthCheckPath: text,
});

const appConfig = z.strictObject({
  config_id: required,
  config_name: required,
  enabled: flag,
  configs: text,
  env_variables: withDefault(z.array(variable), []),
  proxy: withDefault(z.array(proxy), []),
});

type AppConfig = z.output<typeof appConfig>;

const configs: Kind<Entity & { config: AppConfig }> = { name: "PluginConfig", missing: "ENTITY_NOT_FOUND" };

const configOf = (account: Account, identifier: string): AppConfig | undefined =>
  account.find(configs, { identifier })?.entity.config;

function save(account: Account, config: AppConfig): object {
  const entity = { identifier: config.config_id, name: config.config_name, tags: {}, config };
  const row = account.find(configs, entity);
  if (row) account.update(configs, row, entity);
  else account.create(configs, {}, entity);
  return { app_config: config };
}

const detailsOf = (id: string, enabled = false): object => ({
  id,
  name: id,
  core: false,
  enabled,
  plugin_type: "DEFAULT",
});

/** Under `/v1`. */
export const pluginRoutes = new Hono<Env>()
  .get("/plugins-info", (c) => {
    const rows = v1Account(c).list(configs, {});
    return c.json(rows.map(({ identifier, entity }) => ({ plugin: detailsOf(identifier, entity.config.enabled) })));
  })
  .get("/plugins-info/:id", (c) => {
    const config = configOf(v1Account(c), c.req.param("id"));
    const { configs = null, env_variables = [], proxy = [], enabled } = config ?? {};
    const plugin_details = detailsOf(c.req.param("id"), enabled);
    return c.json({ plugin: { plugin_details, config: configs, env_variables, proxy, saved: !!config } });
  })
  // A save neither enables nor disables, whatever it says.
  .post("/app-config", async (c) => {
    const [{ app_config: given }, account] = [
      await readBody(c, z.strictObject({ app_config: appConfig })),
      v1Account(c),
    ];
    const newId = (): { identifier: string } => ({ identifier: String(account.tick()) });
    const enabled = configOf(account, given.config_id)?.enabled ?? false;
    const entries = {
      env_variables: given.env_variables.map((entry) => ({ ...entry, ...newId() })),
      proxy: given.proxy.map((entry) => ({ ...entry, ...newId() })),
    };
    return c.json(save(account, { ...given, ...entries, enabled }));
  })
  .post("/plugin-toggle/:id", (c) => {
    const [account, id] = [v1Account(c), c.req.param("id")];
    const enabled = parse(z.enum(["true", "false"]), c.req.query("enabled"), ["enabled"]) === "true";
    const [config, none] = [configOf(account, id), { env_variables: [], proxy: [] }];
    if (!enabled) return c.json(config ? save(account, { ...config, ...none, enabled }) : {});
    return c.json(save(account, { config_id: id, config_name: id, configs: null, ...none, ...config, enabled }));
  });

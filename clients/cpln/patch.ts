/**
 * A PATCH body that sets these properties whole, and removes those that are `undefined`. A plain PATCH merges objects,
 * so that nothing inside one would ever go away.
 * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/org.go#L14
 */
export function replacing(properties: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const entries = Object.entries(properties).map(([key, value]) =>
    typeof value === "object" ? [`$replace/${key}`, value] : [key, value ?? null],
  );
  return Object.fromEntries(entries) as Record<string, unknown>;
}

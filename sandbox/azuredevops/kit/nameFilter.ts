/** In a name filter, `*` stands for any text. */
export function matches(filter: string, name: string): boolean {
  const [first = "", ...parts] = filter.toLowerCase().split("*");
  const last = parts.pop();
  const text = name.toLowerCase();
  if (last === undefined) return text === first;
  let position = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.slice(position).endsWith(last);
}

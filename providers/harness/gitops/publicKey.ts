// What an OpenPGP public key says of itself: https://www.rfc-editor.org/rfc/rfc9580
import { createHash } from "node:crypto";

const PUBLIC_KEY_PACKET = 6;
const BLOCK = /-----BEGIN PGP PUBLIC KEY BLOCK-----([^]*?)-----END PGP PUBLIC KEY BLOCK-----/g;

function decodeArmor(armor: string): Buffer {
  // A header has a colon, and the checksum starts with `=`.
  const lines = armor.split("\n").filter((line) => !line.includes(":") && !/^\s*=\S{4}\s*$/.test(line));
  return Buffer.from(lines.join(""), "base64");
}

/** The size of a packet's header, and of its body. */
function lengthsOf(packet: Buffer): [header: number, body: number] {
  const [tag, first] = [packet.readUInt8(0), packet.readUInt8(1)];
  if (!(tag & 0x40)) return [1 + 2 ** (tag & 3), packet.readUIntBE(1, 2 ** (tag & 3))];
  if (first < 192) return [2, first];
  return first < 224 ? [3, ((first - 192) << 8) + packet.readUInt8(2) + 192] : [6, packet.readUInt32BE(2)];
}

/** The body of each primary key, or `undefined` if the bytes are not whole packets. */
function primaryKeysIn(bytes: Buffer): Buffer[] | undefined {
  const keys: Buffer[] = [];
  for (let rest = bytes; rest.length > 0;) {
    // Padded to the longest header, so that a text which is cut short fails the check of the size below.
    const head = Buffer.concat([rest.subarray(0, 6)], 6);
    const tag = head.readUInt8(0);
    if (!(tag & 0x80) || (tag & 0x43) === 3) return undefined;
    const [header, size] = lengthsOf(head);
    if (header + size > rest.length) return undefined;
    if ((tag & 0x40 ? tag & 0x3f : (tag >> 2) & 0xf) === PUBLIC_KEY_PACKET)
      keys.push(rest.subarray(header, header + size));
    rest = rest.subarray(header + size);
  }
  return keys;
}

/** The id of the one key in an armored text, or why it has none. */
export function readPublicKey(text: string): { keyId?: string; problem?: string } {
  if (text.includes("PRIVATE KEY BLOCK"))
    return { problem: "holds a private key. Give the output of `gpg --export --armor`" };
  const keys =
    primaryKeysIn(Buffer.concat([...text.matchAll(BLOCK)].map(([, armor = ""]) => decodeArmor(armor)))) ?? [];
  const [key] = keys;
  if (!key) return { problem: "is not a public key as `gpg --export --armor` writes it" };
  if (keys.length > 1) return { problem: `holds ${keys.length} keys. Give each a resource of its own` };
  if (key[0] !== 4) return { problem: "is not a key of OpenPGP version 4" };
  const fingerprint = createHash("sha1")
    .update(Buffer.from([0x99, key.length >> 8, key.length & 0xff]))
    .update(key);
  return { keyId: fingerprint.digest("hex").slice(-16).toUpperCase() };
}

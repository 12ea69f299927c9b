import { integer, string } from "../../core";
import { asText, notBlank } from "../fields";
import { datum, hidden, parameter, PARAMETERS } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection to a host over SSH. */
export const ssh = serviceEndpoint({
  type: "ServiceEndpointSsh",
  endpointType: "ssh",
  scheme: "UsernamePassword",
  inputs: {
    /** The host's name or address. */
    host: string({ ...datum("Host"), ...notBlank, required: true }),
    /** The port that it listens on. */
    port: integer({ ...datum("Port"), ...asText, min: 0, max: 65535, default: 22 }),
    /** The user to sign in as. */
    username: string({ ...parameter("username"), ...notBlank, required: true }),
    /** That user's password, or the private key's passphrase. */
    password: string({ ...hidden, wire: `${PARAMETERS}password` }),
    /** The private key's text. */
    privateKey: string({ ...hidden, wire: "data.PrivateKey" }),
  },
});

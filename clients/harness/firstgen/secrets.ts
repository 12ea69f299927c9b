import { isFailure } from "../../http";
import { pollUpTo } from "../../../operation";
import type { GraphQl, Node } from "./graphql";
import { Objects, USAGE_SCOPE, type Identified } from "./objects";

/** About seven seconds. */
const TRIES_WHILE_IN_USE = 10;

interface SecretKind {
  secretType: string;
  /** The key of its fields in a mutation's input. */
  key: string;
  fragment: string;
}

export const ENCRYPTED_TEXT: SecretKind = {
  secretType: "ENCRYPTED_TEXT",
  key: "encryptedText",
  fragment: "... on EncryptedText { secretManagerId scopedToAccount inheritScopesFromSM }",
};

export const ENCRYPTED_FILE: SecretKind = { secretType: "ENCRYPTED_FILE", key: "encryptedFile", fragment: "" };

export const WINRM_CREDENTIAL: SecretKind = { secretType: "WINRM_CREDENTIAL", key: "winRMCredential", fragment: "" };

export const SSH_CREDENTIAL: SecretKind = {
  secretType: "SSH_CREDENTIAL",
  key: "sshCredential",
  fragment: `... on SSHCredential { authenticationType {
    __typename ... on SSHAuthentication { userName port } ... on KerberosAuthentication { principal realm port }
  } }`,
};

/** A way to sign in is shown as a union, and given as a scheme and a block. */
function inInputTerms({ authenticationType, ...secret }: Identified): Identified {
  const type = (authenticationType as { __typename?: string } | null | undefined)?.__typename;
  if (!type) return secret;
  return type === "SSHAuthentication"
    ? { ...secret, authenticationScheme: "SSH", sshAuthentication: authenticationType }
    : { ...secret, authenticationScheme: "KERBEROS", kerberosAuthentication: authenticationType };
}

export class Secrets extends Objects {
  constructor(
    graphql: GraphQl,
    private readonly kind: SecretKind,
  ) {
    super(graphql);
  }

  byId(id: string): Promise<Identified | undefined> {
    return this.read("secret", "secretId", id);
  }

  byName(name: string): Promise<Identified | undefined> {
    return this.read("secretByName", "name", name);
  }

  create(input: Node): Promise<string> {
    return this.created("createSecret", "secret", this.wrap(input));
  }

  update(secretId: string, input: Node): Promise<unknown> {
    return this.graphql.mutate("updateSecret", { secretId, ...this.wrap(input) });
  }

  /**
   * Harness counts a secret as used for a moment after its last user was deleted.
   * https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/cd/secrets/encrypted_text.go#L201
   */
  protected async remove(secretId: string): Promise<void> {
    let refusal: unknown;
    const deleted = await pollUpTo(TRIES_WHILE_IN_USE, "the secret to fall out of use", () =>
      this.graphql.mutate("deleteSecret", { secretId, secretType: this.kind.secretType }).catch((error: unknown) => {
        if (!isFailure(error, "rejected") || !/still being used/.test((error as Error).message)) throw error;
        refusal = error;
        return undefined;
      }),
    );
    if (!deleted) throw refusal;
  }

  private wrap(input: Node): Node {
    return { secretType: this.kind.secretType, [this.kind.key]: input };
  }

  private async read(field: string, parameter: string, value: string): Promise<Identified | undefined> {
    const { secretType, fragment } = this.kind;
    const query = {
      field,
      parameters: { [parameter]: "String!", secretType: "SecretType!" },
      selection: `id name ${USAGE_SCOPE} ${fragment}`,
      missing: /No secret exists/,
    };
    const secret = await this.graphql.find<Identified>(query, { [parameter]: value, secretType });
    return secret && inInputTerms(secret);
  }
}

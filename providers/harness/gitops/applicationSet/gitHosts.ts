// The Git hosts that a generator asks for repositories or for pull requests.
import { boolean, list, object, string } from "../../../core";

const secretKey = object({
  /** The name of the Kubernetes Secret. */
  secretName: string({ required: true }),
  /** The key in it. */
  key: string({ required: true }),
});

const api = {
  /** The URL of the host's API. Unset, that is the public one. */
  api: string(),
};

const ownApi = {
  /** The URL of the host's API. */
  api: string({ required: true }),
};

const token = {
  /** Where the access token is. */
  tokenRef: secretKey,
};

const branches = {
  /** Whether to look at every branch, and not only the default one. */
  allBranches: boolean(),
};

const owner = {
  /** The organization, workspace or user that has the repositories. */
  owner: string({ required: true }),
};

const repo = {
  /** The repository's name. */
  repo: string({ required: true }),
};

const labels = {
  /** Only the pull requests that have all these labels. */
  labels: list(string()),
};

const github = {
  ...api,
  ...token,
  /** The Secret of a GitHub App to sign in as, in place of a token. */
  appSecretName: string(),
};

const gitea = {
  ...owner,
  ...token,
  /** Whether to trust any TLS certificate. */
  insecure: boolean(),
};

const bitbucketServer = {
  ...ownApi,
  /** The project's key. */
  project: string({ required: true }),
  /** How to sign in. */
  basicAuth: object({
    /** The user's name. */
    username: string(),
    /** Where the password or the access token is. */
    passwordRef: secretKey,
  }),
};

export const repositoryHosts = {
  /** An organization on GitHub. */
  github: object({
    ...github,
    ...branches,
    /** The organization's name. */
    organization: string({ required: true }),
  }),
  /** A group on GitLab. */
  gitlab: object({
    ...api,
    ...token,
    ...branches,
    /** The group's id or full path. */
    group: string({ required: true }),
    /** Whether to look into its subgroups. */
    includeSubgroups: boolean(),
    /** Where the certificate of the host's authority is. */
    caRef: object({
      /** The name of the Kubernetes ConfigMap. */
      configMapName: string({ required: true }),
      /** The key in it. */
      key: string({ required: true }),
    }),
  }),
  /** An organization on Gitea. */
  gitea: object({ ...gitea, ...api, ...branches }),
  /** A project on Bitbucket Server. */
  bitbucketServer: object({ ...bitbucketServer, ...branches }),
  /** A workspace on bitbucket.org. */
  bitbucketCloud: object(
    {
      ...owner,
      ...branches,
      /** The user to sign in as. */
      user: string({ required: true }),
      /** Where the user's app password is. */
      appPasswordRef: secretKey,
    },
    { wire: "bitbucket" },
  ),
  /** A project on Azure DevOps. */
  azureDevops: object(
    {
      ...api,
      ...branches,
      /** The organization's name. */
      organization: string({ required: true }),
      /** The project's name. */
      teamProject: string({ required: true }),
      /** Where the access token is. */
      accessTokenRef: secretKey,
    },
    { wire: "azureDevOps" },
  ),
};

export const pullRequestHosts = {
  /** A repository on GitHub. */
  github: object({ ...github, ...owner, ...repo, ...labels }),
  /** A project on GitLab. */
  gitlab: object({
    ...api,
    ...token,
    ...labels,
    /** The project's id or full path. */
    project: string({ required: true }),
    /** Only the merge requests in this state, such as `opened`. */
    pullRequestState: string(),
  }),
  /** A repository on Gitea. */
  gitea: object({ ...gitea, ...ownApi, ...repo }),
  /** A repository on Bitbucket Server. */
  bitbucketServer: object({ ...bitbucketServer, ...repo }),
};

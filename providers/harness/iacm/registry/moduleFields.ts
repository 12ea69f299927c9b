import { STABLE, boolean, integer, list, object, pick, string } from "../../../core";
import { entityFields } from "../../shared/fields";
import { CONNECTOR, ORGANIZATION, PIPELINE, PROJECT } from "../../shared/targets";

/** What a program says of a module. */
export const moduleSettings = {
  /** Its name in the registry. Unique for its `system`. */
  name: entityFields.name,
  ...pick(entityFields, "description"),
  /** The provider that it is written for, such as `aws`. */
  system: string({ required: true, minLength: 1 }),
  /** Words to search by, with commas between them. */
  tags: string({ serverDefault: true, ...STABLE }),
  /** The repository that holds its code. */
  repository: string(),
  /** The connector that reaches the repository. Unset, that is in Harness Code. */
  repositoryConnector: string({ wire: "repository_connector", references: CONNECTOR }),
  /** The branch to read. */
  repositoryBranch: string({ wire: "repository_branch" }),
  /** The tag to read. */
  repositoryCommit: string({ wire: "repository_commit" }),
  /** Its folder in the repository. */
  repositoryPath: string({ wire: "repository_path" }),
  /** The pattern of the Git tags that are its versions, such as `network-*`. */
  gitTagStyle: string({ wire: "git_tag_style", serverDefault: true, ...STABLE }),
};

export const moduleStorage = {
  /** The organization of `repositoryConnector`. */
  connectorOrg: string({ wire: "org", references: ORGANIZATION }),
  /** The project of `repositoryConnector`. */
  connectorProject: string({ wire: "project", references: PROJECT }),
  /** Whether a version is a pointer into Git or a copy: `git_reference` or `artifact`. */
  storageType: string({ wire: "storage_type", serverDefault: true, ...STABLE }),
  /** The pipeline that reads its versions into the registry. */
  onboardingPipeline: string({ wire: "onboarding_pipeline", references: PIPELINE }),
  /** That pipeline's organization. */
  onboardingPipelineOrg: string({ wire: "onboarding_pipeline_org", references: ORGANIZATION }),
  /** That pipeline's project. */
  onboardingPipelineProject: string({ wire: "onboarding_pipeline_project", references: PROJECT }),
  /** Whether that pipeline runs by itself. */
  onboardingPipelineSync: boolean({ wire: "onboarding_pipeline_sync" }),
};

export const testingSettings = {
  /** The organization of the project that the tests run in. */
  org: string({ required: true, minLength: 1, references: ORGANIZATION }),
  /** The project that the tests run in. */
  project: string({ required: true, minLength: 1, references: PROJECT }),
  /** The connector that gives them cloud credentials. */
  providerConnector: string({ required: true, wire: "provider_connector", references: CONNECTOR }),
  /** The tool that runs them, such as `terraform` or `tofu`. */
  provisionerType: string({ required: true, wire: "provisioner_type" }),
  /** The version of that tool. */
  provisionerVersion: string({ required: true, wire: "provisioner_version" }),
  /** The pipelines that a change to the module's code starts. */
  pipelines: list(string({ references: PIPELINE }), { required: true, wire: "pipeline_id", readFrom: "pipelines" }),
  /** The pipeline that a release starts. */
  releasePipeline: string({ wire: "release_pipeline", references: PIPELINE }),
};

/** What Harness says of a module. */
export const moduleFacts = {
  /** The URL of its repository. */
  repositoryUrl: string({ wire: "repository_url", changesWith: "any" }),
  /** When its versions were last read from Git. */
  synced: integer({ changesWith: "any" }),
  /** Its versions. */
  versions: list(string(), { changesWith: "any" }),
  /** Why its code could not be read, if it could not. */
  moduleError: string({ wire: "module_error", changesWith: "any" }),
  /** Whether it is tested. */
  testingEnabled: boolean({ wire: "testing_enabled", changesWith: "any" }),
  /** How it is tested. */
  testingMetadata: object(
    {
      /** The id of its account. */
      account: string(),
      /** The organization of the project that the tests run in. */
      org: string(),
      /** The project that the tests run in. */
      project: string(),
      /** The connector that gives them cloud credentials. */
      providerConnector: string({ wire: "provider_connector" }),
      /** The tool that runs them. */
      provisionerType: string({ wire: "provisioner_type" }),
      /** The version of that tool. */
      provisionerVersion: string({ wire: "provisioner_version" }),
      /** The pipelines that a change to the module's code starts. */
      pipelines: list(string()),
      /** The pipeline that a release starts. */
      releasePipeline: string({ wire: "release_pipeline" }),
    },
    { wire: "testing_metadata", changesWith: "any" },
  ),
};

import { object, string, type StringField } from "../../../core";
import { valueAt, withValueAt, writeSpec, type SpecEdit } from "../../shared/spec";
import { connector } from "../connector";
import { needs } from "../rules";
import { featuresField } from "./fields";

const REPORT = ["reportName", "s3Bucket", "reportType", "region", "s3Prefix"] as const;

const ofTheReport = (key: string): StringField<"optional"> =>
  string({ wire: `curAttributes.${key}`, serverDefault: true, changesWith: "any" });

/**
 * When the program drops its report, the format, region and prefix, which Harness may have added, must go with it.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/440-connector-nextgen/src/main/java/io/harness/connector/mappers/ceawsmapper/CEAwsDTOToEntity.java#L61
 */
const noNamelessReport: SpecEdit = (spec) =>
  valueAt(spec, "curAttributes.reportName") ? spec : withValueAt(spec, "curAttributes", undefined);

/** A connection to an AWS account, for Cloud Cost Management. */
export const awsCCConnector = connector({
  type: "platform.AwsCCConnector",
  entityType: "CEAws",
  spec: {
    /** The AWS account's id. */
    accountId: string({ required: true, wire: "awsAccountId" }),
    /** The role that Harness assumes there. */
    crossAccountAccess: object(
      {
        /** The role's ARN. */
        roleArn: string({ required: true, wire: "crossAccountRoleArn" }),
        /** The external id that its trust policy asks for. */
        externalId: string({ required: true }),
      },
      { required: true },
    ),
    /** The name of the cost and usage report. */
    reportName: string({ wire: "curAttributes.reportName" }),
    /** The bucket that holds the report. */
    s3Bucket: string({ wire: "curAttributes.s3BucketName" }),
    /** The report's format: `CUR1.0`, which Harness takes when it is unset, `CUR2.0` or `FOCUSv1.3`. */
    reportType: ofTheReport("reportType"),
    /** The bucket's region. */
    region: ofTheReport("region"),
    /** The report's path in the bucket. */
    s3Prefix: ofTheReport("s3Prefix"),
    ...featuresField,
  },
  validate: (inputs) =>
    REPORT.some((name) => inputs[name]) && needs(["reportName", "s3Bucket"], "for a report")(inputs),
  override: writeSpec(noNamelessReport),
});

/** Reads an AWS cloud cost connector. */
export const getAwsCCConnector = awsCCConnector.lookup;

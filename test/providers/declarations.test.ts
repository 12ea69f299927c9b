import { expect } from "chai";
import { isServerMade } from "../../providers/core/lifecycle/stableOutputs";
import { VENDORS, catalogFor } from "../../providers/vendors";

// The lifecycle check needs a server, which OpenStack's types do not always have.
for (const vendor of VENDORS) {
  describe(`every ${vendor} resource`, () => {
    const lacking = (isFine) =>
      catalogFor(vendor)
        .resources.filter(({ declaration }) => !isFine(declaration))
        .map(({ type }) => type);

    it("says whether it holds data", () => {
      expect(lacking(({ holds }) => holds !== undefined)).to.deep.equal([]);
    });

    it("says whether it is a setting, if it cannot be found", () => {
      expect(lacking(({ find, isSetting }) => find ?? isSetting !== undefined)).to.deep.equal([]);
    });

    it("says which updates can change each value that the server makes", () => {
      const undeclared = catalogFor(vendor).resources.flatMap(({ type, schema }) =>
        Object.entries(schema.fields).flatMap(([name, field]) =>
          isServerMade(field) && !field.changesWith ? `${type}.${name}` : [],
        ),
      );
      expect(undeclared).to.deep.equal([]);
    });

    it("can be found, or says which entries of another object it claims", () => {
      // Most AWS resources have no name to find, so the type's own create sees to that.
      const aws = ["aws/cloudcontrol:Resource"];
      // A wait makes nothing, and a pipeline's run cannot be told from someone else's, so its start is never sent twice.
      const events = ["harness:TimeSleep", "harness/platform:TriggerPipeline"];
      // To send one of these twice does no harm.
      const repeatable = ["chaos:HubSync", "cluster:OrchestratorConfig", "platform:InfraProviderVersionPublish"];
      // Harness has no list of these, so their create is never sent twice either.
      const unlisted = ["cluster:Orchestrator", "fme:ApiKey"];
      const harness = [...events, ...[...repeatable, ...unlisted].map((type) => `harness/${type}`)];
      expect(lacking(({ find, claims }) => find ?? claims)).to.have.members({ aws, harness }[vendor] ?? []);
    });
  });
}

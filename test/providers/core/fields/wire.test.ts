import { expect } from "chai";
import { boolean, integer, list, object, string } from "../../../../providers";
import { toWire } from "../../../../providers/core/diff/toWire";
import { fromWire } from "../../../../providers/core/fields/wire";

const schema = object(
  {
    project: string({ inBody: false, wire: "project.id" }),
    note: string({ wire: "spec.note", cleared: "" }),
    size: integer({ wire: "spec.size" }),
    open: boolean(),
    http: object({ user: string() }, { wire: "auth.spec", variant: { "auth.type": "Http" } }),
    ssh: object({ key: string() }, { wire: "auth.spec", variant: { "auth.type": "Ssh" } }),
    containers: list(object({ name: string(), cpu: string(), image: string() }), { key: "name" }),
  },
  { atMostOne: [["http", "ssh"]] },
);

describe("wire mapping", () => {
  it("writes and reads nested names and alternatives", () => {
    const wire = { spec: { size: 2 }, auth: { type: "Ssh", spec: { key: "k" } } };
    expect(toWire(schema, { project: "p", size: 2, ssh: { key: "k" } })).to.deep.equal(wire);
    expect(fromWire(schema, { ...wire, project: { id: "p" }, other: 1 })).to.deep.equal({
      project: "p",
      size: 2,
      ssh: { key: "k" },
    });
  });

  it("reads numbers and flags that come as text, and refuses another shape", () => {
    expect(fromWire(schema, { spec: { size: "2", note: 5 }, open: "True" })).to.deep.equal({
      size: 2,
      note: "5",
      open: true,
    });
    expect(() => fromWire(schema, { containers: "none" })).to.throw("containers is not of type list");
  });

  it("clears what was dropped, and keeps what the program never spoke for", () => {
    const live = { spec: { note: "old", size: 2, future: 1 }, open: true };
    expect(toWire(schema, {}, { prior: { note: "old", size: 2 }, live })).to.deep.equal({
      spec: { note: "", future: 1 },
      open: true,
    });
  });

  it("carries nothing over from another alternative", () => {
    const live = { auth: { type: "Http", spec: { user: "u", future: 1 } } };
    expect(toWire(schema, { ssh: { key: "k" } }, { prior: {}, live })).to.deep.equal({
      auth: { type: "Ssh", spec: { key: "k" } },
    });
  });

  it("follows a list's items by key", () => {
    const live = {
      containers: [
        { name: "a", cpu: "1", image: "x" },
        { name: "b", cpu: "2" },
      ],
    };
    const containers = [{ name: "new" }, { name: "a", image: "y" }];
    expect(toWire(schema, { containers }, { prior: { containers: [{ name: "a", image: "x" }] }, live })).to.deep.equal({
      containers: [{ name: "new" }, { name: "a", cpu: "1", image: "y" }],
    });
  });
});

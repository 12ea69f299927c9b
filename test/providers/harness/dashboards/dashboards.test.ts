// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { getDashboardFolder, getDashboardFolders, getDashboards } from "../../../../providers/harness/dashboards";
import { rejection } from "../../../support/rejection";
import { useSandbox } from "../../../support/sandbox";
import { lookUp } from "../git/support";
import { answering } from "../idp/replies";
import { writesOf } from "../support";

const FOLDER = "harness/platform:DashboardFolder";
const DASHBOARD = "harness/platform:Dashboards";

describe("Harness's dashboards", () => {
  const context = useSandbox(FOLDER);
  const copy = { dashboardId: "1", resourceIdentifier: "shared", title: "Releases" };
  const up = (changes: object = {}) => context.stack.up(DASHBOARD, "copy", { ...copy, ...changes });
  const folder = async (name: string, resource = name) =>
    (await context.stack.up(FOLDER, resource, { name })).outputs.id;

  it("are cloned under their title, moved in place, and deleted from their folder", async () => {
    const web = await folder("Web");
    const writes = await writesOf(() => up().then(() => up({ resourceIdentifier: web })));
    const { id } = context.stack.outputs("copy");
    const found = await lookUp(context.config, getDashboards, { id });
    expect(found).to.include({ title: "Releases", folderId: web, resourceIdentifier: web, type: "ACCOUNT" });
    expect([...writes, ...(await writesOf(() => context.stack.destroy("copy")))]).to.deep.equal([
      {
        request: "POST /dashboard/clone?accountId=sandbox",
        body: { dashboardId: "1", folderId: "shared", name: "Releases" },
      },
      {
        request: "PATCH /dashboard/?accountId=sandbox",
        body: { dashboardId: Number(id), folderId: web, name: "Releases", description: "" },
      },
      { request: `DELETE /dashboard/remove?accountId=sandbox&folderId=${web}`, body: { dashboardId: id } },
    ]);
  });

  it("are looked for by title before a create", async () => {
    const terms = [];
    const none = (url: URL) => (terms.push(url.searchParams.get("searchTerm")), [200, { resource: [], pages: 0 }]);
    await answering(/search$/, none, up);
    expect([...new Set(terms)]).to.deep.equal(["Releases"]);
  });

  it("are not copied anew unasked", async () => {
    await up();
    expect((await rejection(up({ dashboardId: "2" }))).message).to.include("its tiles");
  });

  it("keep their folder from being deleted, as a folder inside does", async () => {
    const web = await folder("Web");
    await up({ resourceIdentifier: web });
    // The web app's client has one tree here.
    const resource = { id: "shared", sub_folders: [{ id: web, name: "Web", sub_folders: [{ id: "7", name: "Old" }] }] };
    const refused = answering(
      /GET .*folders$/,
      () => [200, { resource }],
      () => context.stack.destroy("Web"),
    );
    expect((await rejection(refused)).message)
      .to.include('dashboard "Releases"')
      .and.include('folder "Old"');
  });

  it("find a folder by its id, or by a name that only it has", async () => {
    const [web] = [await folder("Web"), await folder("Old"), await folder("Old", "second")];
    expect(await lookUp(context.config, getDashboardFolder, { id: web })).to.include({ name: "Web" });
    expect(await lookUp(context.config, getDashboardFolder, { name: "Web" })).to.include({ id: web });
    expect((await rejection(lookUp(context.config, getDashboardFolder, { name: "Old" }))).message).to.include(
      "Give the id",
    );
    expect((await lookUp(context.config, getDashboardFolders, { name: "Old" })).folders).to.have.length(2);
  });
});

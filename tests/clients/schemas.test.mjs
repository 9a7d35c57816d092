import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { HOST_TOKEN, ROOT, startServer, until } from "../support/server.mjs";
import { join } from "../support/socket.mjs";

const text = (file) => readFileSync(joinPath(ROOT, file), "utf8");
const read = (file, reviver) => JSON.parse(text(`protocol/${file}`), reviver);
const openapi = read("schema/openapi.json");
const examples = read("examples/messages.json");

/** Clients must allow for new fields, but here a field that no schema lists is a fault. */
const closed = (_, value) =>
  value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value;

const ajv = new Ajv({ strictTypes: false, strictTuples: false });
for (const name of ["scene", "client", "server", "http"]) {
  const file = `${name}.schema.json`;
  ajv.addSchema(read(`schema/${file}`, /server|http/.test(name) ? closed : undefined), file);
}

function assertValid(schema, value) {
  const valid = ajv.validate(schema, value);
  assert.ok(valid, `${JSON.stringify(value).slice(0, 1000)}: ${ajv.errorsText()}`);
}

test("the client schema agrees with the server on the example messages", () => {
  for (const message of [...examples.guest, ...examples.host])
    assertValid("client.schema.json", message);
  for (const { message } of examples.refused) {
    assert.equal(ajv.validate("client.schema.json", message), false, JSON.stringify(message));
  }
});

test("every built-in scene file is valid", () => {
  const files = globSync("*.json", { cwd: joinPath(ROOT, "server/scenes") });
  assert.ok(files.includes("arcade.json"));
  for (const file of files) {
    const json = text(`server/scenes/${file}`).replace(/^\s*\/\/.*$/gm, "");
    assertValid("scene.schema.json", JSON.parse(json));
  }
});

test("the reference pages name every command, message, error code and route", () => {
  const page = text("docs/protocol.md");
  const { $defs } = read("schema/server.schema.json");
  const names = [...Object.values(read("schema/client.schema.json").$defs), ...Object.values($defs)]
    .map(({ properties }) => properties?.type)
    .flatMap((type) => type?.enum ?? type?.const ?? []);
  for (const name of [...names, ...$defs.error.properties.code.enum]) {
    assert.match(page, new RegExp(`[\`"]${name}[\`"]`));
  }
  for (const path of Object.keys(openapi.paths)) {
    assert.ok(text("docs/http.md").includes(path.replace("{id}", "ID")), path);
  }
});

test("real traffic of every type, and every route's answer, is as the schemas say", async (t) => {
  const server = await startServer(t);
  const socket = await join(t, server, {
    host_token: HOST_TOKEN,
    snapshots: "json",
    velocities: true,
  });
  async function send(command) {
    assertValid("client.schema.json", command);
    assert.equal((await socket.command(command)).type, "ack", command.type);
  }
  await send({ type: "profile", name: "Player 1" });
  await send({ type: "drop" });
  await socket.waitFor("events");
  await send({ type: "issue_relay_token" });
  await send({ type: "open_raffle", prizes: ["Mug"], codes: 2 });
  await send({ type: "enter", code: socket.latest("ack").codes[0] });
  await send({ type: "end_raffle" });
  await send({ type: "open_raffle", prizes: ["Mug"], names: "Table 1\nTable 2\nTable 2" });
  await send({ type: "start_raffle", countdown: 1 });
  await until(() => socket.latest("raffle").raffle?.phase === "finished");
  await send({ type: "redraw", place: 1 });
  await send({ type: "subscribe", snapshots: "none" });
  for (const { name } of (await server.api("api/scenes")).body.scenes) {
    await send({ type: "set_scene", scene: name });
  }
  await send({ type: "set_scene", scene: "arcade" });
  await send({ type: "pause" });
  await socket.command({ type: "drop", count: 0 });
  await socket.waitFor("heartbeat");
  for (const message of socket.messages) assertValid("server.schema.json", message);
  const types = new Set(socket.messages.map(({ type }) => type));
  assert.equal(types.size, read("schema/server.schema.json").oneOf.length, [...types].join());

  const bodies = {
    command: { type: "resume" },
    newPlayer: {},
    checkScene: text("server/scenes/pit.json"),
  };
  for (const [path, methods] of Object.entries(openapi.paths)) {
    for (const { operationId, responses, security } of Object.values(methods)) {
      const call = (token) =>
        server.api(path.slice(1).replace("{id}", 1), { body: bodies[operationId], token });
      const { status, headers, body } = await call(HOST_TOKEN);
      assert.equal(status, 200, path);
      const [type] = headers.get("content-type").split(";");
      assertValid(responses[200].content[type].schema, body);
      const guest = await call();
      assert.equal(guest.status, security ? 401 : 200, path);
      if (security)
        assertValid(
          openapi.components.responses.error.content["application/json"].schema,
          guest.body,
        );
    }
  }
});

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  HOST_TOKEN,
  ROOT,
  runProgram,
  startProgram,
  startServer,
  tempFolder,
  until,
} from "../support/server.mjs";

const example = (name) => join(ROOT, "clients/examples", name);
const resultsOf = async (server) => (await server.api("api/results")).body.results;

async function succeed(file, args, options) {
  const { status, stdout, stderr } = await runProgram(file, args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function codeBlocks(file, language) {
  const blocks = readFileSync(join(ROOT, file), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

// Side by side, since each spends its time waiting for balls to fall.
describe("the examples", { concurrency: 4 }, () => {
  test("curl drops a ball, and the HTTP page's commands run", async (t) => {
    const server = await startServer(t);
    const outputs = [await succeed(example("drop.sh"), [server.url])];
    for (const block of codeBlocks("docs/http.md", "sh")) {
      outputs.push(await succeed("sh", ["-ec", block.replaceAll(":8080", `:${server.port}`)]));
    }
    const answers = outputs.map((text) => JSON.parse(text));
    assert.deepEqual(
      answers.slice(0, 3).map(({ balls }) => balls.length),
      [1, 1, 3],
    );
    assert.ok(Array.isArray(answers[3].results));
  });

  test("the Node bot reports its true score", async (t) => {
    const server = await startServer(t);
    const output = await succeed(process.execPath, [example("bot.mjs"), server.url]);
    const results = await resultsOf(server);
    assert.equal(results.length, 5);
    assert.ok(output.endsWith(`score ${results.at(-1).score}\n`), output);
  });

  test("the Python bot watches its drops, across a crash", async (t) => {
    let server = await startServer(t);
    const bot = startProgram(t, "/usr/bin/python3", [example("bot.py"), server.url, "2"]);
    await until(() => bot.stdout || !bot.running());
    await server.stop("SIGKILL");
    server = await server.restart();
    assert.equal(await bot.exited, 0, bot.stderr);
    const lines = bot.stdout.trim().split("\n");
    assert.deepEqual(
      lines.map((line) => line.replace(/, \d+ peg hits seen/, "")),
      (await resultsOf(server)).map(
        ({ ball, slot, points }) => `ball ${ball}: slot ${slot}, ${points} points`,
      ),
    );
    assert.equal((await server.api("api/state")).body.leaderboard[0].drops, 2);
    assert.match(bot.stdout, /, [1-9]\d* peg hits/);
  });

  test("the chat relay plays for each name, as the bots page shows", async (t) => {
    const server = await startServer(t);
    await server.host({ type: "open_raffle", prizes: ["Mug"] });
    const chat =
      "table 4: !DROP\\r\\n小球: !enter\\n小球: !enter\\nTable 6: say Table 4: !drop\\nTable 6: !dropped\\n";
    const script = codeBlocks("docs/bots.md", "sh")
      .at(-1)
      .replace(":8080", `:${server.port}`)
      .replace("printf '", `printf '${chat}`)
      .replace("chat-relay.mjs", `chat-relay.mjs ${server.url}`);
    const output = await succeed("sh", ["-ec", script], {
      cwd: ROOT,
      env: { ...process.env, HOST_TOKEN },
    });
    assert.equal(output.match(/ won /g).length, 3);
    assert.match(output, /小球 is in the raffle\n小球 was refused/);
    const { leaderboard } = (await server.api("api/state")).body;
    assert.deepEqual(leaderboard.map(({ name, drops }) => `${name} ${drops}`).sort(), [
      "Table 5 1",
      "table 4 2",
    ]);
  });

  test("packed and installed in an empty project, the README's example runs and has types", async (t) => {
    const project = tempFolder(t);
    const modules = join(ROOT, "clients/node_modules");
    const npm = (...args) =>
      succeed("npm", [...args, "--ignore-scripts", "--offline"], { cwd: project });
    // The dependencies are packed from their installed copies, so that no registry is needed.
    const { dependencies } = JSON.parse(readFileSync(join(ROOT, "clients/js/package.json")));
    const names = ["ballworld", ...Object.keys(dependencies), "event-target-polyfill"];
    const packed = await npm("pack", "--silent", ...names.map((name) => join(modules, name)));
    writeFileSync(join(project, "package.json"), '{"type": "module"}');
    await npm("install", "--no-audit", ...packed.trim().split("\n"));

    const [readme] = codeBlocks("clients/js/README.md", "js");
    writeFileSync(join(project, "main.js"), readme);
    const server = await startServer(t);
    const output = await succeed(process.execPath, ["main.js", server.url], { cwd: project });
    const [{ slot, points }] = await resultsOf(server);
    assert.equal(output, `slot ${slot}, ${points} points\n`);

    const misuse = "// @ts-expect-error\nclient.drop({ x: 'left' });";
    writeFileSync(
      join(project, "main.ts"),
      `declare const process: { argv: string[] };\n${readme}${misuse}`,
    );
    const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
    await succeed(join(modules, ".bin/tsc"), [...options, "main.ts"], { cwd: project });
  });
});

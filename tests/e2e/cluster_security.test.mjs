import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { startAuthority, startLiveEdge, startNats } from "../support/cluster.mjs";
import { ballworld, runProgram, tempFolder, until } from "../support/server.mjs";

async function assertRefused(url, args, cause) {
  const { status, stderr } = await ballworld(
    ["edge", "--listen", "127.0.0.1:0", "--nats", url, ...args],
    { timeout: 60_000 },
  );
  assert.equal(status, 2, stderr);
  assert.match(stderr, cause);
  assert.doesNotMatch(stderr, /sesame/);
}

async function assertWorks(t, url, args = []) {
  const authority = await startAuthority(t, { url }, { args });
  const edge = await startLiveEdge(t, { url }, { args });
  assert.equal((await edge.host({ type: "drop" })).type, "ack");
  assert.doesNotMatch(authority.stderr + edge.stderr, /sesame/);
}

async function selfSigned(t, name) {
  const [cert, key] = ["cert.pem", "key.pem"].map((file) => join(tempFolder(t), file));
  const { status, stderr } = await runProgram("openssl", [
    ...["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"],
    ...["-subj", `/CN=${name}`, "-addext", `subjectAltName=DNS:${name}`],
    ...["-out", cert, "-keyout", key],
  ]);
  assert.equal(status, 0, stderr);
  return { cert, key };
}

/** An NKey: a kind, the key and a CRC-16, in base 32. */
function nkeyText(...parts) {
  const bytes = parts.flatMap((part) => [...part]);
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  const bits = [...bytes, crc & 0xff, crc >> 8].map((b) => b.toString(2).padStart(8, "0")).join("");
  const digit = (five) =>
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[Number.parseInt(five.padEnd(5, "0"), 2)];
  return bits
    .match(/.{1,5}/g)
    .map(digit)
    .join("");
}

/** An operator, account or user with its JWT, signed by `issuer` or else by itself. */
function natsIdentity(type, issuer, limits = {}) {
  const kind = { account: 0, operator: 14 << 3, user: 20 << 3 }[type];
  const { privateKey } = generateKeyPairSync("ed25519");
  const { d, x } = privateKey.export({ format: "jwk" });
  const id = nkeyText([kind], Buffer.from(x, "base64url"));
  const seed = nkeyText([(18 << 3) | (kind >> 5), (kind & 31) << 3], Buffer.from(d, "base64url"));
  const signer = issuer ?? { id, privateKey };
  const claims = [
    { typ: "JWT", alg: "ed25519-nkey" },
    { iss: signer.id, sub: id, nats: { type, version: 2, ...limits } },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const signature = sign(null, Buffer.from(claims), signer.privateKey).toString("base64url");
  return { id, seed, privateKey, jwt: `${claims}.${signature}` };
}

describe("NATS security", { concurrency: true }, () => {
  test("a password in the URL works, and is never printed", async (t) => {
    const config = 'authorization { user: "world", password: "sesame" }';
    const { port, url } = await startNats(t, { config });
    await assertWorks(t, `nats://world:sesame@127.0.0.1:${port}`);
    await assertRefused(`nats://world:sesame2@127.0.0.1:${port}`, [], /refused the credentials/);
    await assertRefused("nats://world:sesame@127.0.0.1:port", [], /--nats: not a URL/);
    await assertRefused(url, ["--nats-subject", "all.>"], /--nats-subject/);
    await assertRefused(`tls://world:sesame@127.0.0.1:${port}`, [], /TLS/);
  });

  test("a user without the right to the subjects is told so", async (t) => {
    const user = '{ user: "world", password: "sesame", permissions: { publish: "other.>" } }';
    const { port } = await startNats(t, { config: `authorization { users: [${user}] }` });
    const authority = await startAuthority(t, { url: `nats://world:sesame@127.0.0.1:${port}` });
    await until(() => authority.stderr.includes("does not permit"));
  });

  test("a credentials file works", async (t) => {
    const unlimited = { subs: -1, data: -1, payload: -1 };
    const operator = natsIdentity("operator");
    const account = natsIdentity("account", operator, { limits: { ...unlimited, conn: -1 } });
    const user = natsIdentity("user", account, unlimited);
    const config = `operator: "${operator.jwt}"
      resolver: MEMORY
      resolver_preload { ${account.id}: "${account.jwt}" }`;
    const { url } = await startNats(t, { config });
    const block = (title, text) => `-----BEGIN ${title}-----\n${text}\n------END ${title}------\n`;
    const file = join(tempFolder(t), "world.creds");
    writeFileSync(file, block("NATS USER JWT", user.jwt) + block("USER NKEY SEED", user.seed));
    await assertWorks(t, url, ["--nats-credentials", file]);
    await assertRefused(url, [], /refused the credentials/);
    await assertRefused(url, ["--nats-credentials", `${file}.absent`], /cannot read/);
  });

  test("TLS checks the server's signer and name, and shows a client certificate", async (t) => {
    const [server, client] = await Promise.all([selfSigned(t, "localhost"), selfSigned(t, "edge")]);
    const config = `tls { cert_file: "${server.cert}", key_file: "${server.key}",
      ca_file: "${client.cert}", verify: true, timeout: 30 }`;
    const { port } = await startNats(t, { config });
    const identity = ["--nats-cert", client.cert, "--nats-key", client.key];
    const trusting = [...identity, "--nats-ca", server.cert];
    await assertWorks(t, `tls://localhost:${port}`, trusting);
    await assertRefused(`tls://localhost:${port}`, identity, /TLS/);
    await assertRefused(`tls://127.0.0.1:${port}`, trusting, /TLS/);
  });
});

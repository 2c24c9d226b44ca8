// The server as Node's @grpc/grpc-js sees it. tests/stock/run starts this.

const assert = require("node:assert/strict");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { after, test } = require("node:test");
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");

const { STOCK_CA: ca, STOCK_GAME_TOKEN: game, STOCK_TOOLS_TOKEN: tools } = process.env;
const protos = loader.loadSync("sixphase/v1/inspector.proto", {
  includeDirs: ["proto"],
  longs: Number,
  defaults: true,
});
const { Analyzer, Inspector } = grpc.loadPackageDefinition(protos).sixphase.v1;
const trust = ca ? grpc.credentials.createSsl(readFileSync(ca)) : grpc.credentials.createInsecure();
// Node refuses to send an address as the server's name.
const naming = ca ? { "grpc.ssl_target_name_override": "localhost" } : {};
const analyzer = new Analyzer(process.argv[2], trust, naming);
const inspector = new Inspector(process.argv[2], trust, naming);
const asIs = (bytes) => bytes;

function metadata(token) {
  const headers = new grpc.Metadata();
  headers.set("sixphase-world", "node");
  if (token) {
    headers.set("authorization", `Bearer ${token}`);
  }
  return headers;
}

function ask(path, token) {
  return new Promise((resolve, reject) => {
    const settle = (error, answer) => (error ? reject(error) : resolve(answer));
    analyzer.makeUnaryRequest(path, asIs, asIs, Buffer.alloc(0), metadata(token), settle);
  });
}

after(() => {
  analyzer.close();
  inspector.close();
});

test("each tick gets its reply, in order", async () => {
  const stream = analyzer.stream(metadata(game));
  const sequences = Array.from({ length: 300 }, (_, index) => index + 1);
  for (const sequence of sequences) {
    stream.write({ sequence });
  }
  stream.end();
  assert.deepEqual(await stream.map((reply) => reply.sequence).toArray(), sequences);
});

test("the inspector watches an open session", async () => {
  const stream = analyzer.stream(metadata(game));
  stream.write({
    profiles: [{ name: "arm", regions: [{ name: "arm", points: [{ bone: "hand" }] }] }],
    commands: [{ character: 7, open: { profile: "arm", name: "Zoë" } }],
  });
  const [reply] = await once(stream, "data");
  assert.deepEqual(reply.refusals, []);
  const watch = inspector.watchSession({ world: "node", character: 7 }, metadata(tools));
  const [update] = await once(watch, "data");
  assert.equal(update.session.name, "Zoë");
  watch.cancel();
  await once(watch, "error");
  stream.end();
  await once(stream, "status");
});

test("health needs no token", async () => {
  const serving = Buffer.from([0x08, 0x01]);
  assert.deepEqual(await ask("/grpc.health.v1.Health/Check"), serving);
});

test("reflection lists the services", async () => {
  const path = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo";
  const listServices = Buffer.from([0x3a, 0x00]);
  const stream = analyzer.makeBidiStreamRequest(path, asIs, asIs, metadata(tools));
  stream.end(listServices);
  const [answer] = await stream.toArray();
  assert.ok(answer.includes("sixphase.v1.Analyzer"));
});

test("an oversized tick is told the limit", async () => {
  const stream = analyzer.stream(metadata(game));
  stream.write({ profiles: [{ name: "x".repeat(5_000_000) }] });
  await assert.rejects(stream.toArray(), {
    code: grpc.status.RESOURCE_EXHAUSTED,
    details: /limit of 4194304 bytes/,
  });
});

test("an unknown method is unimplemented", async () => {
  await assert.rejects(ask("/sixphase.v1.Analyzer/Nothing", tools), {
    code: grpc.status.UNIMPLEMENTED,
  });
});

test("a deadline ends an idle stream", async () => {
  const stream = analyzer.stream(metadata(game), { deadline: Date.now() + 200 });
  await assert.rejects(stream.toArray(), { code: grpc.status.DEADLINE_EXCEEDED });
});

test("a stream needs a token", { skip: !game }, async () => {
  const stream = analyzer.stream(metadata());
  await assert.rejects(stream.toArray(), { code: grpc.status.UNAUTHENTICATED });
});

#!/usr/bin/env node
// Speaks the wire in place of a Go binary. Each method misbehaves in one way.

import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";

const wire = new Socket({ fd: 3, allowHalfOpen: true });
const send = (message) => wire.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const never = new Promise(() => {});
const heard = [];
const answers = new Map();
let config;
let release = () => {};

const methods = {
  async $configure(input) {
    heard.push(input);
    if (input?.refuse) throw new Error(input.refuse);
    if (input?.hold) await new Promise((resolve) => (release = resolve));
    config = input;
  },
  $release: () => release(),
  $ping: () => send({ method: "$pong" }),
  $cancel: (id) => heard.push(`cancel ${id}`),
  $fact: (fact) => heard.push(fact),
  heard: () => heard,
  config: () => config,
  echo: (input) => input,
  hang: () => never,
  dawdle: ({ ms }) => new Promise((resolve) => setTimeout(resolve, ms, "done")),
  exit: (status) => process.exit(status),
  print(lines) {
    process.stdout._handle.setBlocking(true);
    for (let count = 0; count < lines; count++) writeSync(1, `${"x".repeat(999)}\n`);
    return "printed";
  },
  callBack(method, id) {
    send({ id, method, params: { input: {}, during: id } });
    return new Promise((resolve) => answers.set(id, resolve));
  },
};

createInterface({ input: wire })
  .on("line", async (line) => {
    const { id, method, params, result, error } = JSON.parse(line);
    if (!method) return answers.get(id)(error?.message ?? result);
    try {
      const answer = await (methods[method] ?? (() => config.replies[method]))(params?.input, id);
      if (id) send({ id, result: answer ?? null });
    } catch ({ message }) {
      send({ id, error: { code: -32000, message } });
    }
  })
  .on("close", () => (config?.linger ? setInterval(() => {}, 1000) : process.exit(0)));
send({ method: "$hello" });

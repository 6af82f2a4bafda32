#!/usr/bin/env node
// The least Lambda function that answers with open-graph-scraper, to compare cold starts with.
import { createRequire } from "node:module";

/** @type {(options: {html: string}) => Promise<{result: unknown}>} */
const scrape = createRequire(import.meta.url)("open-graph-scraper");
const invocations = `http://${process.env.AWS_LAMBDA_RUNTIME_API}/2018-06-01/runtime/invocation`;

for (;;) {
  const invocation = await fetch(`${invocations}/next`);
  const [url] = JSON.parse(JSON.parse(await invocation.text()).body).urls;
  const { result } = await scrape({ html: await (await fetch(url)).text() });
  const body = JSON.stringify({ statusCode: 200, body: JSON.stringify(result) });
  await fetch(`${invocations}/${invocation.headers.get("lambda-runtime-aws-request-id")}/response`, { method: "POST", body });
}

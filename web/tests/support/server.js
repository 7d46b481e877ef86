// A static host with nothing on it but the page.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";

createServer((request, response) => {
  if (request.url !== "/any/folder/index.html") return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync("dist/permlog.html"));
}).listen(Number(process.argv[2]), "127.0.0.1");

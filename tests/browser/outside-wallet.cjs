// Answers EIP-1193 calls, one line of JSON each, with a wallet that this project did not write.

const { createInterface } = require("node:readline");
const { makeHeadlessWeb3Provider } = require("headless-web3-provider");

const [key, chain, rpc] = process.argv.slice(2);
const provider = makeHeadlessWeb3Provider([key], Number(chain), rpc);
setInterval(() => provider.authorizeAll(), 10).unref();
createInterface({ input: process.stdin }).on("line", async (line) => {
  console.log(JSON.stringify(await provider.request(JSON.parse(line))));
});

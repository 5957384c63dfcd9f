// Finds the browser's wallets (EIP-6963), and makes the calls that wallets/live.py asks for (EIP-1193).

export default function ({ parentElement: root }) {
  // Streamlit may run this function again on the same elements. A second line would lose a prompt.
  if (root.stop) return root.stop;
  const $ = (selector) => root.querySelector(selector);
  const wallets = new Map();
  const leaving = new AbortController();
  const { signal } = leaving;
  let account, lastRequest;

  function show({ scene }, isFirst) {
    // Everything on the page belongs to the account that it was loaded for.
    if (account !== undefined && scene.account !== account) return location.reload();
    account = scene.account;
    $(".chip").hidden = false;
    write($(".chip"), scene.chip);
    write($(".about"), scene.about);
    write($(".note"), scene.note);
    write($(".refusal"), scene.refusal);
    drawButtons($(".steps"), scene.buttons, line.ask);
    write($("#purpose"), scene.purpose);
    if (Boolean(scene.purpose) !== $(".asking").open) $(".asking")[scene.purpose ? "showModal" : "close"]();
    if (scene.request && scene.request.id !== lastRequest) call(scene.request);
    if (isFirst) wallets.forEach(tellAccounts);
  }

  async function call({ id, provider, call }) {
    lastRequest = id;
    try {
      if (!wallets.has(provider)) throw new Error("it is no longer in this browser");
      line.ask({ do: "answer", id, result: await wallets.get(provider).provider.request(call) });
    } catch (error) {
      const code = Number.isInteger(error?.code) ? error.code : null;
      const message = String(error?.message ?? error).slice(0, 500).toWellFormed();
      line.ask({ do: "answer", id, failure: { code, message } });
    }
  }

  // Until someone signs in, no wallet is asked anything.
  async function tellAccounts({ info, provider }) {
    if (!account) return;
    const result = await provider.request({ method: "eth_accounts" }).catch(() => []);
    line.ask({ do: "accounts", provider: info.rdns, result });
  }

  function discover(wallet) {
    if (wallets.has(wallet.info.rdns)) return;
    wallets.set(wallet.info.rdns, wallet);
    wallet.provider.on?.("accountsChanged", () => tellAccounts(wallet));
    tellAccounts(wallet);
    $(".providers").append(makeChoice(wallet.info));
  }

  function makeChoice({ rdns, name, icon }) {
    const choice = element("button", name);
    if (icon?.startsWith("data:image/")) choice.prepend(Object.assign(new Image(), { src: icon, alt: "" }));
    choice.onclick = () => {
      $(".choose").close();
      line.ask({ do: "sign in", provider: rdns });
    };
    return choice;
  }

  function look() {
    dispatchEvent(new Event("eip6963:requestProvider"));
    // The browsers inside phone wallets often announce nothing.
    if (!wallets.size && window.ethereum) discover({ info: { rdns: "ethereum", name: "This browser's wallet" }, provider: window.ethereum });
  }

  $(".chip").onclick = () => {
    look();
    $(".choose").showModal();
  };
  $(".close").onclick = () => $(".choose").close();
  $(".asking button").onclick = $(".asking").oncancel = () => line.ask({ do: "give up" });

  function refuse(text) {
    write($(".refusal"), text);
    if (text) $(".asking").close();
  }

  const line = openLine("/live/wallet", { show, refuse, renews: false });
  addEventListener("eip6963:announceProvider", ({ detail }) => discover(detail), { signal });
  // A prompt goes to the tab that was last used.
  const touch = () => (account || $(".refusal").textContent) && line.isOpen() && line.ask({ do: "touch" });
  addEventListener("click", touch, { signal, capture: true });
  addEventListener("keydown", ({ key }) => key === "Enter" && touch(), { signal, capture: true });
  look();
  return (root.stop = () => {
    root.stop = null;
    leaving.abort();
    line.close();
  });
}

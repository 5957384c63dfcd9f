// Announces a test's wallet as an extension would (EIP-6963). Its key stays with the test.

({ name, binding }) => {
  const listeners = [];
  const provider = {
    async request(call) {
      const { result, error } = await window[binding](call);
      if (error) throw error;
      return result;
    },
    on: (type, listener) => listeners.push({ type, listener }),
  };
  window[`${binding}Emit`] = (type, value) => listeners.forEach((each) => each.type === type && each.listener(value));
  const icon = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"><rect width="99" height="99" fill="teal"/></svg>')}`;
  const detail = Object.freeze({ info: { uuid: binding, rdns: `test.${binding}`, name, icon }, provider });
  const announce = () => dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail }));
  addEventListener("eip6963:requestProvider", announce);
  announce();
}

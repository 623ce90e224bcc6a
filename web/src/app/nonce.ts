/** The content security policy refuses a `<style>` element that lacks it. */
export const styleNonce = document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? "";

// Where Mantine's scroll lock looks for it.
Object.assign(window, { __webpack_nonce__: styleNonce });

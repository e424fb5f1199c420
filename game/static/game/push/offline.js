/** The offline page stands at the address that was asked for, so a reload leads back to that. */

const retry = () => location.reload();

addEventListener("online", retry);
document.querySelector("button")?.addEventListener("click", retry);

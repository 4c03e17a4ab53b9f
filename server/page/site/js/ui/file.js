/** Offers a text as a download. @param {string} name @param {string} text */
export function saveFile(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Some browsers read it only once their user has agreed.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

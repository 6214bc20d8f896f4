/** @type {import("../lib/shape.js").Attach} */
export default function warn(_, seam) {
  seam.answer = ({ text }) => seam.plugin.advise(text);
}

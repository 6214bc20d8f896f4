import { probeDenial, reviewDeniedWrites } from "../harness/files.js";

/** @type {import("../core/types.js").Attach} */
export default function checkedTarget(ctx, seam) {
  void probeDenial(ctx).then((problem) => {
    if (problem) seam.fail(problem);
  });
  reviewDeniedWrites(ctx, {
    onCheck: () => seam.noteReached(),
    async allows(path, policy) {
      const session = policy.sessionId;
      const reply = await seam.ask({ path, policy, session }, { agent: session });
      return reply?.allow === true;
    },
  });
}

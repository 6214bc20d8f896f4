// Why a call across the bridge gave no result.

export const Code = {
  /** The handler returned an error. */
  failed: -32000,
  panicked: -32001,
  /** There is no Go code to ask just now, and the user has been told why. */
  unavailable: -32002,
  late: -32003,
  cancelled: -32800,
};

export class BridgeError extends Error {
  /**
   * @param {number} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error */
export function codeOf(error) {
  return error instanceof BridgeError ? error.code : undefined;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

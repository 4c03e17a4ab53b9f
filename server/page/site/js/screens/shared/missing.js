import { Refusal } from "../../net/socket.js";

/**
 * The reply, or null if the address names something that does not exist.
 * @template T
 * @param {Promise<T>} reply
 */
export async function unlessMissing(reply) {
  try {
    return await reply;
  } catch (error) {
    if (error instanceof Refusal && ["no_such_match", "not_found", "bad_request"].includes(error.code)) return null;
    throw error;
  }
}

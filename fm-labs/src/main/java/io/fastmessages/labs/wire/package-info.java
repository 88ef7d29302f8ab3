/** What a student sees in labs 5 and 6: an unreliable wire, and the protocol to write on it. */
package io.fastmessages.labs.wire;

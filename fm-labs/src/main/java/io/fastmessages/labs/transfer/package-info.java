/** Runs and judges a student's protocol for labs 5 and 6. */
package io.fastmessages.labs.transfer;

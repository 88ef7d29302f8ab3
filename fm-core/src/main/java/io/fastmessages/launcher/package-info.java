/** Makes a whole process one rank, of the job that a launcher started or else of its own. */
package io.fastmessages.launcher;

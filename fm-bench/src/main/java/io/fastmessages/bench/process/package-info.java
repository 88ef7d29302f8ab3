/** Child processes, their scratch directories, and where their programs lie. */
package io.fastmessages.bench.process;

/** What a run found: samples, their medians and fits, and the files that keep them. */
package io.fastmessages.bench.result;

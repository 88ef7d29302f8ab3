/** Charts, reports and traces as pages that work offline. */
package io.fastmessages.bench.page;

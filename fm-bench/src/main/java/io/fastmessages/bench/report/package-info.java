/** Results, studies and traces as text, CSV, JSON and the contents of pages. */
package io.fastmessages.bench.report;

/** What is measured, and on what: the words that every other package uses. */
package io.fastmessages.bench;

/** Hands out labs, runs their checks in JVMs of their own, and adds up marks. */
package io.fastmessages.cli.lab;

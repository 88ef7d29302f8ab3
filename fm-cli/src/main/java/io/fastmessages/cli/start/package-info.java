/**
 * Works out how to start the command's JVM: its class path, its options and its caches. The start
 * scripts run this in a small JVM of its own, so that they hold no logic but finding a JDK.
 *
 * <p>Every command waits for that JVM. So the usual path uses no lambda, stream or regular
 * expression, the first of which takes as long to link as all the rest takes to run.
 */
package io.fastmessages.cli.start;

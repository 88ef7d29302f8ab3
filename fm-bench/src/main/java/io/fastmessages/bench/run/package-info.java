/** Carries out a plan: the order of its trials, and the JVM and C program that run them. */
package io.fastmessages.bench.run;

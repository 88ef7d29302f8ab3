/** The course, and what all checks share: a student's classes, seed, limits and results. */
package io.fastmessages.labs;

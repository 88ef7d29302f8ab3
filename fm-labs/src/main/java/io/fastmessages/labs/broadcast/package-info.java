/** Lab 7: four broadcasts. */
package io.fastmessages.labs.broadcast;

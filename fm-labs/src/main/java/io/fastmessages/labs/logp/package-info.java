/** Lab 2: the LogP parameters of a mystery machine. */
package io.fastmessages.labs.logp;

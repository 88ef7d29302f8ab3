/** Each contender's way to carry the traffic. */
package io.fastmessages.bench.contender;

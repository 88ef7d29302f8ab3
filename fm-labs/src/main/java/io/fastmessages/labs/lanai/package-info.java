/** Lab 3: a LANai control program as one loop. */
package io.fastmessages.labs.lanai;

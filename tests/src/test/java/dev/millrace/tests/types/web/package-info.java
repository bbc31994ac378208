/** Classes whose converter is named on their package. */
@ConvertWith(Link.AsText.class)
package dev.millrace.tests.types.web;

import dev.millrace.annotations.ConvertWith;

export { Errors } from "npm:typebox@1.4.9/schema";

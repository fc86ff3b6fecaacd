export const block = (text, language = '') => `\`\`\`${language}\n${text}\n\`\`\`\n`;
